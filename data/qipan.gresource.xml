<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/qipan/Qipan">
    <file>icons/io.github.qipan.Qipan.png</file>
    <file>high-contrast.css</file>
    <file>style.css</file>
    <file>ui/analysis-view.ui</file>
    <file>ui/chat-view.ui</file>
    <file>ui/dialog.ui</file>
    <file>ui/game-form.ui</file>
    <file>ui/game-page.ui</file>
    <file>ui/host-form.ui</file>
    <file>ui/join-form.ui</file>
    <file>ui/lan-bar.ui</file>
    <file>ui/menus.ui</file>
    <file>ui/new-game-form.ui</file>
    <file>ui/puzzle-window.ui</file>
    <file>ui/review-view.ui</file>
    <file>ui/seat-editor.ui</file>
    <file>ui/window.ui</file>
  </gresource>
</gresources>
