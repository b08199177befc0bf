10 FOR i=1 TO 1000
20 LET a=SQR i+i*i/3: LET a$=STR$ i
30 PRINT AT i-20*INT (i/20),0;a$;" ";a
40 NEXT i
50 PRINT AT 21,0;"finished": LPRINT "finished"
