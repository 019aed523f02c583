# The page of a person's progress, and the choice of that person.
uses = [ui_kit]
sources = files('qp-person-button.c', 'qp-progress-page.c', 'qp-rating-graph.c')
