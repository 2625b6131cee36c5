- route:
    id: pod-budgets
    description: Stores the time of each run.
    from:
      uri: reconcile:podbudgets.example.com?finalizer=false
      steps:
        - to: reconcile:status?field=checked&value=${date:now:HH:mm:ss}
