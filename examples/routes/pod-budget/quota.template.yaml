apiVersion: v1
kind: ResourceQuota
metadata:
  name: ${body[metadata][name]}
spec:
  hard:
    pods: ${body[spec][pods]}
