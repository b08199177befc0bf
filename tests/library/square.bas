10 CLS: INPUT "Side? ";n
20 PRINT "Area ";n*n: POKE 60000,n
30 PLOT 0,0: DRAW n,0: DRAW 0,n: DRAW -n,0: DRAW 0,-n
40 PRINT 1/(n-1)
