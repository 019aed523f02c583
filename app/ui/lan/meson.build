# The forms, the bar and the chat of a LAN game.
uses = [ui_forms, net]
sources = files('qp-chat-view.c', 'qp-host-form.c', 'qp-join-form.c', 'qp-lan-bar.c')
