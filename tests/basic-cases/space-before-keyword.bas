10 CLS: PRINT "udg \a";CHR$ 245
20 PRINT "block \:.";CHR$ 245
