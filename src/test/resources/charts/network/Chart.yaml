apiVersion: v2
name: network
version: 1.0.0
description: The least of a network plug-in. Pods reach what their host reaches, but not the Pods of another.
