10 CLS
# key SYMBOL+4
# key SYMBOL+5
# key ENTER
