@echo off
rem Double-click this to play. The first start sets Lightyear up, and shows its progress here.
setlocal
set "run=%~dp0scripts\run.py"
rem python.org installs py, and the Microsoft Store installs python.
set "python=python"
py -3 --version >nul 2>&1
if %errorlevel%==0 set "python=py -3"
cd /d "%USERPROFILE%"
%python% "%run%" play
if %errorlevel%==0 exit /b 0
echo.
echo Lightyear stopped, and the cause is above.
echo It needs Python 3.11 or newer, from python.org, and its whole folder taken out of the ZIP file.
pause
exit /b 1
