# The game and its chat as data, and what requests do to them.
uses = [net_transport, core_match]
sources = files('qp-chat.c', 'qp-lan-game.c', 'qp-lan-state.c', 'qp-referee.c')
