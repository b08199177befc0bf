10 CLS: PRINT #1;"a"'"b"'"c"'"d": FOR i=1 TO 30: PRINT i: NEXT i
# wait 100
# key Y
