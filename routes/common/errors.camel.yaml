# An exception in a run fails the item that it happened in, or else the run. The other items go on, the message goes
# into the status, and the resource is run again with back-off.
- routeConfiguration:
    onException:
      - onException:
          exception: [java.lang.Exception]
          onWhen:
            simple: ${exchangeProperty.DroverRun} != null
          handled:
            constant: "true"
          steps:
            - to: reconcile:failed?reason=Error
