apiVersion: v2
name: greeter
description: A ConfigMap with a greeting. It needs no node, so it works in the sandbox.
version: 0.1.0
