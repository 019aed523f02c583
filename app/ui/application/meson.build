# The application.
uses = [ui_controllers]
sources = files('qp-application.c')
