colour: green
objects: []
