10 CLS: REM a line that is long enough to make the lower screen grow, and then some more
20 REM second
# key ENTER
# wait 30
# key CAPS+1
# wait 30
# key CAPS+6
# wait 30
# key CAPS+6
