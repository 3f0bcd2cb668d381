@echo off
rem Runs Doorbuster from this archive. Needs Java 17 or later. JAVA_OPTS goes to the JVM.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "JARS=%~dp0..\lib\*"
if defined DOORBUSTER_JARS set "JARS=%JARS%;%DOORBUSTER_JARS%\*"
"%JAVA%" -XX:+ExitOnOutOfMemoryError -Dfile.encoding=UTF-8 --enable-native-access=ALL-UNNAMED %JAVA_OPTS% -cp "%JARS%" dev.doorbuster.server.Main %*
exit /b %ERRORLEVEL%
