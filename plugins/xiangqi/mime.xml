<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-xiangqi-xqf">
    <comment>XQStudio game record</comment>
    <glob pattern="*.xqf"/>
  </mime-type>
  <mime-type type="application/x-xiangqi-ccbridge">
    <comment>CCBridge game record</comment>
    <glob pattern="*.cbr"/>
    <glob pattern="*.cbl"/>
    <magic>
      <match type="string" offset="0" value="CCBridge"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-xiangqi-dhtmlxq">
    <comment>DhtmlXQ game record</comment>
    <glob pattern="*.ubb"/>
    <magic>
      <match type="string" offset="0" value="[DhtmlXQ"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-xiangqi-wxf">
    <comment>WXF game record</comment>
    <glob pattern="*.wxf"/>
  </mime-type>
  <mime-type type="application/x-xiangqi-fen">
    <comment>FEN position</comment>
    <glob pattern="*.fen"/>
  </mime-type>
</mime-info>
