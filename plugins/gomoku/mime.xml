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
    <!-- Other programs use .sav too. At an equal weight, the content decides. -->
    <glob pattern="*.sav"/>
    <magic priority="10">
      <match type="string" offset="0" value="15\r\n15\r\n"/>
      <match type="string" offset="0" value="15\n15\n"/>
      <match type="string" offset="0" value="20\r\n20\r\n"/>
      <match type="string" offset="0" value="20\n20\n"/>
    </magic>
  </mime-type>
</mime-info>
