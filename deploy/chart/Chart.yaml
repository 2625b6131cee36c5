apiVersion: v2
name: drover
description: A Kubernetes operator whose decisions are Apache Camel YAML routes.
version: 0.1.0
appVersion: 0.1.0-SNAPSHOT
kubeVersion: ">=1.30.0-0"
