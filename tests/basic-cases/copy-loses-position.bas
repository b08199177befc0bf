10 CLS: COPY: PRINT AT 3,3;"placed": COPY: PRINT "lost"
