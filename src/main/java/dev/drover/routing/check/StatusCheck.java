package dev.drover.routing.check;

import dev.drover.engine.hook.HookComponent;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SpellingSuggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks that the CRD of each kind keeps the status fields that the kind's reconciles write. The API server drops any
 * other field without an error.
 */
final class StatusCheck {
    /** Stands for any key that a CRD does not name. */
    private static final String ANY_KEY = "*";

    private static final String FREE_OBJECT = "{type: object, x-kubernetes-preserve-unknown-fields: true}";
    private static final String FREE_LIST = "{type: array, items: " + FREE_OBJECT + "}";

    /**
     * This record holds a status field that Drover itself writes.
     *
     * @param parts the paths inside the field that must be kept
     * @param schema a schema that would keep the field
     */
    private record Need(String field, List<List<String>> parts, String schema, String user) {
        static Need list(String field, String user, String... keys) {
            return new Need(field, Stream.of(keys).map(key -> List.of("0", key)).toList(), FREE_LIST, user);
        }
    }

    private final RouteSet routes;
    private final CheckScope checked;
    private final ResourceSchemas schemas;
    private final NameUses uses;
    private final Map<String, Map<String, Need>> needsByType = new HashMap<>();

    StatusCheck(RouteSet routes, CheckScope checked, NameUses uses) {
        this.routes = routes;
        this.checked = checked;
        this.schemas = checked.schemas();
        this.uses = uses;
    }

    /** Checks the field that a call writes, and notes the fields that Drover writes for the call. */
    void check(EndpointUri call, ExchangeOrigin origin) {
        if (origin.ruledOut()) {
            return;
        }
        String type = origin.reconciledType().orElse("");
        Optional<EndpointUri.Parameter> field = call.parameter("field")
                .filter(given -> call.target().matches("reconcile:(status|checkpoint)")
                        && !given.value().matches("|.*(\\{\\{|\\$\\{).*"));
        if (field.isPresent() && checked.covers(call.location())) {
            checkField(type, field.get());
        } else if (field.isPresent() && call.path().equals("checkpoint")) {
            need(
                    type,
                    new Need(
                            field.get().value(),
                            List.of(List.of(ANY_KEY)),
                            FREE_OBJECT,
                            origin.lastCheckedCall().orElse(call).target()));
        } else if (call.scheme().equals("outbox")) {
            need(
                    type,
                    new Need(
                            "outbox",
                            List.of(List.of(call.path(), ANY_KEY)),
                            FREE_OBJECT,
                            "%s (%s)".formatted(call.target(), call.location())));
        } else if (call.target().equals("reconcile:count-failure")) {
            need(
                    type,
                    Need.list(
                            "retryBudgets",
                            "%s (%s)".formatted(call.target(), call.location()),
                            "item",
                            "lastId",
                            "failures"));
        }
    }

    /** Returns what the CRDs of the kinds that custom routes reconcile are lacking. */
    List<Diagnostic> diagnostics() {
        return routes.routes().stream()
                .filter(route -> !route.builtIn())
                .flatMap(route -> route.from().stream())
                .filter(from -> from.scheme().equals("reconcile"))
                .flatMap(from -> schemas.crd(from.path()).stream()
                        .flatMap(crd -> lacksOf(from.path(), crd)
                                .map(lack -> checked.conflict(
                                        from.path(), crd.location().orElse(from.location()), lack))))
                .toList();
    }

    private void need(String type, Need need) {
        needsByType.computeIfAbsent(type, unused -> new TreeMap<>()).putIfAbsent(need.field + need.parts, need);
    }

    private void checkField(String type, EndpointUri.Parameter field) {
        NameUses.Use use = new NameUses.Use(field.location(), field);
        ResourceField status = ResourceField.objectOf(type).child("status");
        if (!schemas.of(status.child(field.value())).isEmpty()) {
            uses.accept(use);
            return;
        }
        Set<String> names = schemas.of(status).stream()
                .flatMap(schema -> schema.fieldNames().stream())
                .collect(Collectors.toSet());
        Optional<String> nearest = SpellingSuggestions.nearest(field.value(), names);
        String message = "The CRD of %s would drop status.%s. %s"
                .formatted(
                        schemas.kindOf(type),
                        field.value(),
                        nearest.map("Did you mean %s?"::formatted).orElse("Add that field to it."));
        uses.refuse(
                use,
                type,
                () -> new NameUses.Mistake(
                        checked.conflict(type, field.location(), message), type, nearest.isPresent()));
    }

    private Stream<String> lacksOf(String type, ResourceSchemas.Crd crd) {
        if (!crd.versions().isEmpty()
                && crd.versions().stream().allMatch(version -> version.at("subresources", "status") == null)) {
            return Stream.of(
                    "The CRD of %s has no status subresource, so no reconcile could report. Add \"subresources: {status: {}}\" to its version."
                            .formatted(crd.kind()));
        }
        List<Need> needs = new ArrayList<>(List.of(
                Need.list("conditions", "every reconcile", "type", "status", "reason", "message"),
                new Need("observedGeneration", List.of(List.of()), "{type: integer}", "every reconcile")));
        if (!routes.consumersOf(HookComponent.AFTER_STALL).isEmpty()) {
            needs.add(Need.list("stalledItems", HookComponent.AFTER_STALL, "item", "reason"));
        }
        needs.addAll(needsByType.getOrDefault(type, Map.of()).values());
        return needs.stream()
                .filter(need -> !need.parts.stream().allMatch(part -> keeps(type, need.field, part)))
                .map(need ->
                        "The CRD of %s would drop all or part of status.%s, which %s needs. Declare it as \"%s: %s\"."
                                .formatted(crd.kind(), need.field, need.user, need.field, need.schema));
    }

    private boolean keeps(String type, String field, List<String> part) {
        ResourceField value = ResourceField.objectOf(type).child("status").child(field);
        for (String key : part) {
            value = value.child(key);
        }
        return !schemas.of(value).isEmpty();
    }
}
