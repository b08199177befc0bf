<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-spectrum-tap">
    <comment>TAP tape</comment>
    <glob pattern="*.tap"/>
  </mime-type>
  <mime-type type="application/x-spectrum-tzx">
    <comment>TZX tape</comment>
    <glob pattern="*.tzx"/>
    <magic><match type="string" offset="0" value="ZXTape!"/></magic>
  </mime-type>
  <mime-type type="application/x-spectrum-pzx">
    <comment>PZX tape</comment>
    <glob pattern="*.pzx"/>
    <magic><match type="string" offset="0" value="PZXT"/></magic>
  </mime-type>
  <mime-type type="application/x-spectrum-csw">
    <comment>CSW tape recording</comment>
    <glob pattern="*.csw"/>
    <magic><match type="string" offset="0" value="Compressed Square Wave"/></magic>
  </mime-type>
  <mime-type type="application/x-spectrum-dck">
    <comment>Timex cartridge</comment>
    <glob pattern="*.dck"/>
  </mime-type>
  <mime-type type="application/x-spectrum-szx">
    <comment>SZX snapshot</comment>
    <glob pattern="*.szx"/>
    <magic><match type="string" offset="0" value="ZXST"/></magic>
  </mime-type>
  <mime-type type="application/x-spectrum-z80">
    <comment>Z80 snapshot</comment>
    <glob pattern="*.z80"/>
  </mime-type>
  <mime-type type="application/x-spectrum-sna">
    <comment>SNA snapshot</comment>
    <glob pattern="*.sna"/>
  </mime-type>
</mime-info>
