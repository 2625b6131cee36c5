package dev.drover.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.engine.run.LeadershipTerm;
import dev.drover.engine.run.OperationBlockedException;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.ReconcileTrigger;
import dev.drover.engine.run.TraceEntry;
import dev.drover.sandbox.WebhookReceiver;
import dev.drover.testing.Fixtures;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.http.base.HttpOperationFailedException;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests the guard on Camel's real {@code http} component, through each step that can reach an endpoint. */
class CamelComponentGuardTest {
    private static final Map<String, String> STEPS = Map.of(
            "to", "to: 'URL'",
            "toD", "toD: 'URL?httpMethod=POST&a=${exchangeId}'",
            "enrich", "enrich: {expression: {constant: 'URL'}}",
            "recipientList", "recipientList: {constant: 'URL'}",
            "routingSlip", "routingSlip: {constant: 'URL'}",
            "wireTap", "wireTap: {uri: 'URL'}",
            "poll", "poll: {uri: 'URL'}",
            "pollEnrich", "pollEnrich: {expression: {constant: 'URL'}}",
            "multicast", "multicast: {parallelProcessing: true, steps: [to: 'URL']}");
    /** The name of each call says whether it is a read. */
    private static final Map<String, String> CALLS = Map.of(
            "read-get", "to: 'URL?httpMethod=GET'",
            "read-head", "setHeader: {name: CamelHttpMethod, constant: HEAD}, to: 'URL'",
            "read-no-body", "setBody: {simple: '${null}'}, to: 'URL'",
            "read-query", "toD: 'URL?id=${exchangeId}'",
            "read-marked", "to: 'read:URL?httpMethod=POST'",
            "effect-option-wins", "setHeader: {name: CamelHttpMethod, constant: GET}, to: 'URL?httpMethod=DELETE'",
            "effect-camel-option", "to: 'URL?throwExceptionOnFailure=false'",
            "effect-marked", "to: 'effect:URL?httpMethod=GET'",
            "effect-after-mark", "to: 'read:log:a', to: 'URL'");

    private static final WebhookReceiver RECEIVER = new WebhookReceiver();
    private static final DefaultCamelContext CAMEL = new DefaultCamelContext();

    @BeforeAll
    static void start() throws Exception {
        CamelComponentGuard.install(CAMEL, new OperationGuard());
        StringBuilder routes = new StringBuilder(
                route("refused", "to: 'URL'") + route("late", "to: 'URL'") + route("log", "to: 'log:a'"));
        CALLS.forEach((name, step) -> routes.append(route(name, step)));
        STEPS.forEach((name, step) -> routes.append(route(name, step)));
        PluginHelper.getRoutesLoader(CAMEL).loadRoutes(ResourceHelper.fromString("test.yaml", routes.toString()));
        CAMEL.start();
    }

    @AfterAll
    static void stop() {
        CAMEL.stop();
        RECEIVER.close();
    }

    static Set<String> steps() {
        return STEPS.keySet();
    }

    @ParameterizedTest
    @MethodSource("steps")
    void suspensionAPauseAndALostLeaseBlockTheSend(String step) {
        LeadershipTerm paused = LeadershipTerm.endless();
        paused.setPaused(true);
        Map.of(
                        "Suspended", reconcileContext(true, LeadershipTerm.endless()),
                        "Paused", reconcileContext(false, paused),
                        "NotLeader", reconcileContext(false, expiredTerm()))
                .forEach((reason, context) -> {
                    send(step, context::attachTo);
                    assertThat(context.results())
                            .extracting(ReconcileResult::reason)
                            .containsExactly(reason);
                    assertThat(context.converged()).isFalse();
                    assertThat(context.requeueAt().isPresent()).isEqualTo(reason.equals("Paused"));
                });
        assertThat(RECEIVER.calls("/" + step)).isEmpty();

        ReconcileContext unblocked = reconcileContext(false, LeadershipTerm.endless());
        send(step, unblocked::attachTo);
        Fixtures.eventually(() -> assertThat(RECEIVER.calls("/" + step)).hasSize(1));
        assertThat(unblocked.converged()).isTrue();
    }

    static Set<String> calls() {
        return CALLS.keySet();
    }

    @ParameterizedTest
    @MethodSource("calls")
    void aSuspendedResourceMakesItsReadsAndNoOtherCall(String call) {
        ReconcileContext suspended = reconcileContext(true, LeadershipTerm.endless());

        assertThat(send(call, suspended::attachTo).getException()).isNull();

        boolean isRead = call.startsWith("read-");
        assertThat(RECEIVER.calls("/" + call)).hasSize(isRead ? 1 : 0);
        assertThat(suspended.converged()).isEqualTo(isRead);
    }

    @Test
    void aMessageOfAFormerLeaderFails() {
        assertThat(send("refused", expiredTerm()::attachTo).getException())
                .isInstanceOf(OperationBlockedException.class);
    }

    @Test
    void aComponentsExceptionReachesTheRouteUnchanged() {
        RECEIVER.answer("/refused", 403);
        ReconcileContext context = reconcileContext(false, LeadershipTerm.endless());

        assertThat(send("refused", context::attachTo).getException()).isInstanceOf(HttpOperationFailedException.class);
        assertThat(context.trace()).singleElement().satisfies(entry -> {
            assertThat(entry.kind()).isEqualTo(TraceEntry.Kind.UNDONE);
            assertThat(entry.text()).isEqualTo("http:send");
        });
    }

    @Test
    void aSuspendedReconcileStillLogs() {
        ReconcileContext context = reconcileContext(true, LeadershipTerm.endless());
        send("log", context::attachTo);
        assertThat(context.results()).isEmpty();
    }

    @Test
    void aSendAfterItsReconcileHasEndedIsStillMade() {
        ReconcileContext context = reconcileContext(false, LeadershipTerm.endless());
        context.end();

        send("log", context::attachTo);
        send("late", context::attachTo);

        assertThat(context.results()).isEmpty();
        assertThat(RECEIVER.calls("/late")).hasSize(1);
    }

    private static String route(String name, String step) {
        return "- route: {id: %s, from: {uri: 'direct:%1$s', steps: [%s]}}\n"
                .formatted(name, step.replace("URL", RECEIVER.url("/" + name)));
    }

    private static Exchange send(String route, Processor prepare) {
        return CAMEL.createProducerTemplate().send("direct:" + route, exchange -> {
            // With a body, the request is a POST.
            exchange.getMessage().setBody("text");
            prepare.process(exchange);
        });
    }

    private static LeadershipTerm expiredTerm() {
        return new LeadershipTerm(System.nanoTime() - 1, false);
    }

    private static ReconcileContext reconcileContext(boolean suspended, LeadershipTerm term) {
        KubeObject widget = Fixtures.object("""
                {kind: Widget, metadata: {name: w, namespace: shop, annotations: {drover.dev/suspend: "%s"}}}
                """.formatted(suspended));
        return new ReconcileContext(
                new ObjectRef("widgets.example.com", "shop", "w"),
                widget,
                UserIntent.of(List.of(widget), DeletionPolicy.DELETE, ResourceIdentity.of(widget)),
                ReconcileTrigger.NOBODY,
                term,
                SecretRedactor.NONE);
    }
}
