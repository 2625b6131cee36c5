- routeConfiguration:
    onException:
      # An exception in a reconcile fails the item (one element of a split) that it happened in, or else the whole
      # reconcile. The other items continue, the message goes into the status, and the resource is reconciled again
      # with back-off. Inside a circuit breaker, the exception is left to the breaker and its fallback.
      - onException:
          exception: [java.lang.Exception]
          onWhen:
            simple: ${exchangeProperty.DroverRun} != null && ${exchangeProperty.DroverCircuitBreaker} == null
          # With this empty policy, Camel keeps the redeliveries of a route's own errorHandler.
          redeliveryPolicy: {}
          handled:
            constant: "true"
          steps:
            - to: reconcile:failed?reason=Error
      # State that a later version of Drover has stored stalls the resource, because trying again cannot help.
      - onException:
          exception: [dev.drover.component.model.NewerStateException]
          onWhen:
            simple: ${exchangeProperty.DroverRun} != null
          handled:
            constant: "true"
          steps:
            - to: reconcile:stalled?reason=NewerState
      # An exception in an HTTP request, after the step api:read, is answered with an error in JSON.
      - onException:
          exception: [java.lang.Exception]
          onWhen:
            simple: ${exchangeProperty.DroverApi} != null
          handled:
            constant: "true"
          steps:
            - to: api:fail
