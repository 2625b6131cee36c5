package dev.drover.routing.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.engine.reconcile.ReconcileReport;
import dev.drover.routing.dryrun.DryRunContext;
import dev.drover.routing.dryrun.PlannedEffect;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.ManifestReader;
import dev.drover.routing.source.YamlNode;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * Compares what a test case ({@link RouteCase}) expects with what happened. Objects are compared in part: a field that
 * the case does not name may have any value.
 */
record Expectations(
        DryRunContext dryRun,
        SimulatedWorld world,
        Optional<KubeObject> resource,
        Optional<ReconcileReport> report,
        Optional<Exchange> response) {

    Stream<Diagnostic> unmet(YamlNode expect) {
        return expect.fields().stream().flatMap(field -> switch (field.key()) {
            case "effects" -> calls(field, "effect", dryRun.effects());
            case "reads" -> calls(field, "read", dryRun.reads());
            case "reason" ->
                errorUnless(
                        field,
                        fromResult(ReconcileResult::reason).equals(field.text()),
                        "the reason is " + fromResult(found -> found.reason() + ": " + found.message()));
            case "message" ->
                errorUnless(
                        field,
                        fromResult(ReconcileResult::message).contains(field.text()),
                        "the message is: " + fromResult(ReconcileResult::message));
            case "status" ->
                comparePartially(
                        field,
                        resource.flatMap(world.managementCluster()::get)
                                .map(object -> object.object("status"))
                                .orElse(null));
            case "objects" -> objects(field, world.managementCluster());
            case "remoteObjects" -> objects(field, world.targetCluster());
            case "values" -> comparePartially(field, world.helm().lastValues().orElse(null));
            case "stack" ->
                comparePartially(field, world.cloudFormation().lastStack().orElse(null));
            case "missingObjects" -> missing(field, world.managementCluster());
            case "missingRemoteObjects" -> missing(field, world.targetCluster());
            case "job" -> comparePartially(field, world.jobs().describeNewest().orElse(null));
            case "deleted" -> comparePartially(field, deleted());
            case "events" ->
                field.items().stream()
                        .flatMap(item -> errorUnless(
                                item, eventReasons().contains(item.text()), "the Events are " + eventReasons()));
            case "eventCounts" ->
                field.fields().stream()
                        .flatMap(count -> comparePartially(count, Collections.frequency(eventReasons(), count.key())));
            case "conditions" ->
                field.fields().stream().flatMap(type -> comparePartially(type, conditionStatus(type.key())));
            // The only field left is "reply".
            default -> comparePartially(field, response.map(Expectations::reply).orElse(null));
        });
    }

    private static Stream<Diagnostic> objects(YamlNode expected, SimulatedCluster cluster) {
        return expected.items().stream()
                .flatMap(item -> comparePartially(
                        item, cluster.get(ManifestReader.of(item)).orElse(null)));
    }

    private static Stream<Diagnostic> missing(YamlNode expected, SimulatedCluster cluster) {
        return expected.items().stream()
                .flatMap(item -> cluster.get(ManifestReader.of(item)).stream()
                        .map(found -> item.location().error("Expected no %s, but it exists", found)));
    }

    /** Compares the side effects, or the reads of outside systems. The case must list all of them, in order. */
    private Stream<Diagnostic> calls(YamlNode expected, String noun, List<PlannedEffect> calls) {
        List<YamlNode> items = expected.items();
        String actual = "the %ss are %s, and the reconcile ends as %s"
                .formatted(noun, calls, fromResult(found -> found.reason() + ": " + found.message()));
        if (items.size() != calls.size()) {
            return Stream.of(expected.location().error("Expected %d %s(s), but %s", items.size(), noun, actual));
        }
        return IntStream.range(0, items.size()).boxed().flatMap(index -> {
            YamlNode item = items.get(index);
            PlannedEffect call = calls.get(index);
            return item.isScalar()
                    ? errorUnless(item, isNamed(call, item.text()), actual)
                    : item.fields().stream().flatMap(field -> switch (field.key()) {
                        case "to" -> errorUnless(field, isNamed(call, field.text()), actual);
                        case "method" -> errorUnless(field, field.text().equalsIgnoreCase(call.method()), actual);
                        case "path" -> errorUnless(field, field.text().equals(call.path()), actual);
                        case "body" -> comparePartially(field, field.isScalar() ? call.body() : parsed(call.body()));
                        default ->
                            Stream.of(field.location().error("A call has the fields to, method, path and body."));
                    });
        });
    }

    private static boolean isNamed(PlannedEffect call, String name) {
        return name.equals(call.operation()) || name.equals(call.operation() + " " + call.subject());
    }

    /** Reports each part of the expected value that the actual value does not match. */
    private static Stream<Diagnostic> comparePartially(YamlNode expected, @Nullable Object actual) {
        if (expected.isList()) {
            List<?> items = Json.array(actual);
            return actual instanceof List && items.size() == expected.items().size()
                    ? IntStream.range(0, items.size())
                            .boxed()
                            .flatMap(index -> comparePartially(expected.items().get(index), items.get(index)))
                    : errorUnless(expected, /* met= */ false, describeActual(actual));
        }
        if (expected.isScalar()) {
            return errorUnless(expected, matches(expected, actual), describeActual(actual));
        }
        return actual instanceof Map
                ? expected.fields().stream()
                        .flatMap(field ->
                                comparePartially(field, Json.object(actual).get(field.key())))
                : errorUnless(expected, /* met= */ false, describeActual(actual));
    }

    /**
     * Compares a scalar. A double is compared by value and not as text, because every number in Helm's values is a
     * double, and an expected 3 must match 3.0.
     */
    private static boolean matches(YamlNode scalar, @Nullable Object actual) {
        if (scalar.value() instanceof Number expected && actual instanceof Double number) {
            return expected.doubleValue() == number;
        }
        return scalar.value() == null
                ? actual == null
                : actual != null && scalar.text().equals(actual.toString());
    }

    private static String describeActual(@Nullable Object actual) {
        return actual == null ? "there is none" : "it is " + DroverException.shorten(Json.text(actual), 400);
    }

    private static Stream<Diagnostic> errorUnless(YamlNode expected, boolean met, String actual) {
        String what = (expected.key() + " " + expected.text()).strip();
        return met
                ? Stream.empty()
                : Stream.of(expected.location().error("Expected %s, but %s", what.isEmpty() ? "this" : what, actual));
    }

    private @Nullable Object conditionStatus(String type) {
        return resource.flatMap(world.managementCluster()::get)
                .map(stored -> stored.condition(type).get("status"))
                .orElse(null);
    }

    private boolean deleted() {
        return resource.flatMap(world.managementCluster()::get)
                .map(stored -> stored.deleting() && stored.finalizers().isEmpty())
                .orElse(true);
    }

    private String fromResult(Function<ReconcileResult, String> part) {
        return report.map(ReconcileReport::verdict).map(part).orElse("none");
    }

    private List<String> eventReasons() {
        return dryRun.events().stream().map(event -> event.text("reason")).toList();
    }

    private static Map<String, Object> reply(Exchange exchange) {
        return Map.of(
                "status",
                        exchange.getMessage()
                                .getHeader(Exchange.HTTP_RESPONSE_CODE, exchange.isFailed() ? 500 : 200, Integer.class),
                "body", parsed(requireNonNullElse(exchange.getMessage().getBody(String.class), "")));
    }

    private static Object parsed(String text) {
        try {
            return requireNonNullElse(Json.parse(text.getBytes(UTF_8), Object.class), text);
        } catch (IOException notJson) {
            return text;
        }
    }
}
