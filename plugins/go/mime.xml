<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-go-gib">
    <comment>Tygem game record</comment>
    <glob pattern="*.gib"/>
    <magic>
      <match type="string" offset="0" value="\\HS"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-go-ngf">
    <comment>WBaduk game record</comment>
    <glob pattern="*.ngf"/>
  </mime-type>
  <mime-type type="application/x-go-ugf">
    <comment>PandaNet game record</comment>
    <glob pattern="*.ugf"/>
    <glob pattern="*.ugi"/>
  </mime-type>
</mime-info>
