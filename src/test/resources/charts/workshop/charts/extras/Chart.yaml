apiVersion: v2
name: extras
version: 1.0.0
