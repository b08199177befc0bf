10 LOAD ""CODE 
20 PRINT AT 21,0;"finished": LPRINT "finished"
