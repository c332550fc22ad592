; The Windows installer. build.py defines PROGRAM, OUTPUT, VERSION, KILOBYTES and COMPRESSION.
; Tables are in %LOCALAPPDATA%\soterion, which nothing here touches.

Target amd64-unicode
${COMPRESSION}
ManifestDPIAware true
RequestExecutionLevel user
Name "Soterion"
BrandingText "Soterion ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Soterion"

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

; The only folder that is ever removed whole. Its name is ours, wherever /D= puts it.
!define FILES "$INSTDIR\soterion-program"
!define START '-I "${FILES}\start.py"'
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Soterion"

!define MUI_ICON "${PROGRAM}/soterion.ico"
!define MUI_UNICON "${PROGRAM}/soterion.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs Soterion for you alone. It needs no internet.$\n$\n\
  If you have used Soterion before, your tables are kept."
!define MUI_FINISHPAGE_TEXT "Soterion is in your Start menu, and opens in your browser.$\n$\n\
  To stop it, choose Quit Soterion on the list of tables."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Start Soterion now"
!define MUI_FINISHPAGE_RUN_FUNCTION StartSoterion
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your tables stay in $LOCALAPPDATA\soterion."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing, and removing the files around it would break a game in progress.
!macro RemoveProgram
  ${DoWhile} ${FileExists} "${FILES}\pythonw.exe"
    ClearErrors
    FileOpen $0 "${FILES}\pythonw.exe" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Soterion is running. Open it from the Start menu, \
      choose Quit Soterion, and then Retry. It can take a minute to finish." /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Abort "Soterion is running, so nothing was changed."
    ${EndIf}
  ${Loop}
  RMDir /r "${FILES}"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "Soterion needs 64-bit Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Function StartSoterion
  Exec '"${FILES}\pythonw.exe" ${START}'
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "${FILES}"
  File /r "${PROGRAM}/*"

  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Soterion.lnk" "${FILES}\pythonw.exe" '${START}' "${FILES}\soterion.ico"
  WriteRegStr HKCU "${LISTING}" DisplayName "Soterion"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${FILES}\soterion.ico"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1

  ; Python writes its bytecode now, under the progress bar, and not at the first start, when nothing shows.
  DetailPrint "Getting ready for the first start..."
  nsExec::Exec '"${FILES}\python.exe" -I -c "import soterion.cli.serve, soterion.game, soterion.web.server.run, \
    soterion.web.server.data_folder, django.core.wsgi, django.db.migrations.executor"'
  Pop $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\Soterion.lnk"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
