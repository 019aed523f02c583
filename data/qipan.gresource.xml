<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/qipan/Qipan">
    <file>icons/io.github.qipan.Qipan.png</file>
    <file>high-contrast.css</file>
    <file>style.css</file>
    <file>ui/game-page.ui</file>
    <file>ui/menus.ui</file>
    <file>ui/window.ui</file>
  </gresource>
</gresources>
