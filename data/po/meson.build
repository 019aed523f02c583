# Built catalogues lie in data/po beside the programs, where they are looked for first.
catalogues = i18n.gettext('qipan', languages: ['zh_CN', 'zh_TW'])[0]
po_dir = meson.current_source_dir()
