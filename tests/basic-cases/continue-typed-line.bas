10 CLS
# key P
# key X
# key ENTER
# wait 20
# key C
# key ENTER
