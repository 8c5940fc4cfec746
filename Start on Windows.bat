@echo off
rem Double-click this to play. The first start sets Lightyear up, and shows its progress here.
setlocal
set "run=%~dp0scripts\run.py"
rem python.org installs py, and the Microsoft Store installs python.
set "python=python"
where /q py && set "python=py -3"
cd /d "%USERPROFILE%"
%python% "%run%" play && exit /b 0
echo.
echo Lightyear stopped, and the cause is above.
echo It needs Python 3.11 or newer, from python.org, and its whole folder taken out of the ZIP file.
pause
exit /b 1
