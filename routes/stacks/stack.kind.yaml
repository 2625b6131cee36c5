# A Stack names its template and lists its parameters, and all outputs of its stack are published.
kind: Stack
tags: true
anyTemplate: true
