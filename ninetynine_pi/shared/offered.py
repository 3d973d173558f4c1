"""The values of each house rule that the menu and the parent's page offer, in the menu's order."""

OFFERED = {
    name: values.split()
    for name, values in {
        "losses": "1 2 3 4 5 6 7 8 9",
        "rounds": "1 2 3 4 5 6 7 8 9 10 15 20 0",
        "hand": "1 2 3 4 5",
        "race": "on off",
        "total": "shown hidden quiz called",
        "bust": "refuse lose",
        "head-start": "0 0.1 0.25 0.5 1 2 3 5",
        "dead-heat": "0 0.001 0.01 0.05 0.1 0.25",
        "limit": "10 20 30 50 98 99 100",
        "floor": "off zero",
        "tie": "play-on share",
        "rescues": "1 2 3 4 5 0",
    }.items()
}
