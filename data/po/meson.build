# Built catalogues lie in data/po beside the programs, where they are looked for first.
catalogues = i18n.gettext('qipan')[0]
po_dir = meson.current_source_dir()
