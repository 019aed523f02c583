<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gomoku-psq">
    <comment>Piskvork game record</comment>
    <glob pattern="*.psq"/>
    <magic>
      <match type="string" offset="0" value="Piskvorky "/>
    </magic>
  </mime-type>
  <mime-type type="application/x-gomoku-renlib">
    <comment>RenLib library</comment>
    <glob pattern="*.lib"/>
    <magic>
      <match type="string" offset="0" value="\xffRenLib\xff"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-gomoku-rif">
    <comment>RenjuNet database</comment>
    <glob pattern="*.rif"/>
  </mime-type>
  <mime-type type="application/x-gomoku-yixin">
    <comment>Yixin game record</comment>
    <glob pattern="*.pos" weight="30"/>
    <glob pattern="*.sav" weight="30"/>
  </mime-type>
</mime-info>
