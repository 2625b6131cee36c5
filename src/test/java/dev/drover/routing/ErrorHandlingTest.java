package dev.drover.routing;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests circuit breakers, and a route's own error handling beside Drover's. */
class ErrorHandlingTest extends RouteFolderTestBase {

    private static final String CALL = "to: 'http://billing.example/accounts?httpMethod=POST'";
    private static final String REFUSED = "replies: [{to: 'http://billing', error: refused}]\n";
    private static final String FALLBACK = "onFallback: {steps: [to: 'reconcile:hold?reason=FellBack']}";

    /** Only with Drover's error handling does a failure end just its item, so that the last step still runs. */
    private static final String EACH_PART = """
            - split:
                simple: ${body[spec][parts]}
                steps:
                  - to: reconcile:item?output=part
                  - %s
            - to: reconcile:status?field=finished&value=all
            """;

    @Test
    void variablesAndReportsLeaveABreaker() {
        write("a.camel.yaml", entry("""
                - setVariable: {name: found, constant: stale}
                - circuitBreaker:
                    resilience4jConfiguration: {timeoutEnabled: true, timeoutDuration: 60000}
                    steps:
                      - setVariable: {name: inner, constant: set}
                      - to: kube:get?type=configmaps&name=absent&output=found
                      - to: reconcile:status?field=inside&value=done
                - to: reconcile:hold?reason=After&message=<${variable.inner}${variable.found}>
                """));

        verify("expect: {message: <set>, status: {inside: done}}");
    }

    @Test
    void aHoldOrABlockedEffectEndsTheRouteWithoutTheFallback() {
        write("a.camel.yaml", entry("""
                - circuitBreaker: {steps: [%1$s, to: "reconcile:hold?reason=Inside"], %2$s}
                - to: reconcile:stalled?reason=WentOn
                """.formatted(CALL, FALLBACK)));

        verify("expect: {reason: Inside}");
        verify("{drover.dev/suspend: 'true'}", "expect: {effects: [], reason: Suspended}");
    }

    @Test
    void theFallbackRunsAfterAFailureInACalledRoute() {
        write(
                "a.camel.yaml",
                entry("- circuitBreaker: {steps: [to: 'direct:bill'], %s}".formatted(FALLBACK))
                        + "- from: {uri: 'direct:bill', steps: [%s]}".formatted(CALL));

        verify(REFUSED + "expect: {reason: FellBack}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{}", "{ignoreException: [java.lang.Exception]}", "{recordException: [java.io.EOFException]}"})
    void aFailureWithoutAFallbackFailsTheReconcile(String configuration) {
        write(
                "a.camel.yaml",
                entry("- circuitBreaker:\n    resilience4jConfiguration: %s\n    steps: [%s]"
                        .formatted(configuration, CALL)));

        verify(REFUSED + "expect: {reason: Error, message: 'a.camel.yaml:8: '}");
    }

    @Test
    void anOpenBreakerWithoutAFallbackFailsTheReconcile() {
        write("a.camel.yaml", entry("""
                - circuitBreaker:
                    resilience4jConfiguration: {minimumNumberOfCalls: 1, slidingWindowSize: 1, waitDurationInOpenState: 3600}
                    steps: [%s]
                """.formatted(CALL)));

        verify("""
                steps:
                  - replies: [{to: "http://billing", error: refused}]
                    expect: {reason: Error}
                  - expect: {effects: [], reason: Error, message: "a.camel.yaml:6: This circuit breaker is open"}
                """);
    }

    @Test
    void aBreakerFailsOnlyItsItem() {
        write("a.camel.yaml", entry(EACH_PART.formatted("circuitBreaker: {steps: [%s]}".formatted(CALL))));

        verify(REFUSED + "expect: {reason: Error, status: {finished: all}}");
    }

    @Test
    void aRouteWithItsOwnConfigurationKeepsDroversErrorHandling() {
        write("a.camel.yaml", withField("routeConfigurationId: mine", EACH_PART.formatted(CALL)) + """
                - routeConfiguration:
                    id: mine
                    onException:
                      - onException: {exception: [java.io.EOFException], steps: [log: cut short]}
                """);

        verify(REFUSED + "expect: {reason: Error, status: {finished: all}}");
    }

    @Test
    void aRouteWithItsOwnErrorHandlerRedeliversAndThenFails() {
        String handler = "errorHandler: {%s redeliveryPolicy: {maximumRedeliveries: 1, redeliveryDelay: 0}}}";
        for (String type : List.of("defaultErrorHandler: {", "deadLetterChannel: {deadLetterUri: 'log:dead',")) {
            write("a.camel.yaml", withField(handler.formatted(type), "- " + CALL));

            verify(REFUSED
                    + "expect: {reason: Error, effects: ['http://billing', 'http://billing']}"
                            .replace("billing", "billing.example/accounts"));
        }
    }

    @Test
    void aTopLevelOnExceptionAppliesOnlyToTheRoutesOfItsFile() {
        String handler = """
                - onException:
                    exception: [java.lang.Exception]
                    handled: {constant: "true"}
                    steps: [to: "reconcile:stalled?reason=Mine"]
                - onCompletion: {steps: [log: done]}
                - errorHandler: {defaultErrorHandler: {}}
                """;
        write("a.camel.yaml", handler + entry("- " + CALL));
        verify(REFUSED + "expect: {reason: Mine}");

        write("a.camel.yaml", entry("- " + CALL));
        write("b.camel.yaml", handler);
        verify(REFUSED + "expect: {reason: Error}");
    }

    @Test
    void aFailureInAStepOnOneLineNamesThatLine() {
        for (String before : List.of("to: log:a", "to: {uri: 'log:a'}")) {
            write(
                    "a.camel.yaml",
                    entry("- %s\n- to: {uri: 'http://billing.example?httpMethod=POST'}".formatted(before)));

            verify(REFUSED + "expect: {message: 'a.camel.yaml:7: '}");
        }
    }

    private static String withField(String field, String steps) {
        return entry(steps).replace("    from:", "    " + field + "\n    from:");
    }
}
