package dev.drover.routing.verify;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.kube.ResourceType;
import dev.drover.component.kube.Scratch;
import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.model.Problem;
import dev.drover.component.reconcile.RunReport;
import dev.drover.routing.rehearsal.Kit;
import dev.drover.routing.rehearsal.Rehearsal;
import dev.drover.routing.rehearsal.Stage;
import dev.drover.routing.source.Faulty;
import dev.drover.routing.source.Fields;
import dev.drover.routing.source.Manifests;
import dev.drover.routing.source.Place;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.Spelling;
import dev.drover.routing.source.Tree;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.jspecify.annotations.Nullable;

/** One case: its message, request or callback, if it has one, and then one run of its resource. */
public final class Trial {
    private final Tree source;
    private final Case given;
    private final Kit kit;
    private final List<SourceFile> files;

    /**
     * Reads the case.
     *
     * @param files the team's folder, whose CRDs count as installed
     * @param kits gives the kit for a case's settings
     * @throws Faulty if the case is not well-formed
     */
    public Trial(Tree source, List<SourceFile> files, Function<Map<String, String>, Kit> kits) {
        this.source = source;
        this.given = Fields.read(source, Case.class);
        this.files = files;
        if (given.name().isEmpty()
                || source.get("expect").map(Tree::fields).orElse(List.of()).isEmpty()
                || Stream.of(given.resource(), given.message(), given.request()).allMatch(Objects::isNull)) {
            throw new Faulty(source.place()
                    .fault("A case needs a name, something to expect, and a resource, a message or a request."));
        }
        try {
            this.kit = kits.apply(requireNonNullElse(given.settings(), Map.of()));
        } catch (RuntimeException e) {
            throw new Faulty(placeOf("settings").fault("%s", Problem.describe(e)));
        }
    }

    /** Runs the case, and throws {@link Faulty} with each expectation that is not met. */
    public void run() {
        Optional<KubeObject> written = source.get("resource").map(Manifests::of).map(this::settled);
        Instant now = requireNonNullElse(given.now(), Instant.now());
        Scratch scratch = Scratch.of(
                Stream.of(kit.crds(), crds(), objects("objects"))
                        .flatMap(List::stream)
                        .toList(),
                now);
        Optional<KubeObject> resource = written.map(scratch::give);

        Stage stage = new Stage(
                scratch,
                scratch.toward(objects("remoteObjects")),
                new CaseScript(given, resource, now),
                InstantSource.fixed(now));
        try (Rehearsal rehearsal = Rehearsal.of(kit.builtIn().with(files), kit, stage)) {
            Optional<ObjectRef> ref = resource.map(object -> rehearsal
                    .reconcile()
                    .resourceOf(object)
                    .orElseThrow(() -> new Faulty(placeOf("resource").fault("No route reconciles %s.", object))));
            if (given.message() != null) {
                // A message finds its resource by what an earlier run has filed.
                ref.ifPresent(rehearsal::run);
                rehearsal.reset();
            }
            Optional<Case.Request> request = Optional.ofNullable(given.callback())
                    .map(body -> JobCallback.of(rehearsal, ref, body, placeOf("callback")))
                    .or(() -> Optional.ofNullable(given.request()));
            Optional<Exchange> answer = deliver(rehearsal, request);
            Optional<RunReport> run = ref.flatMap(rehearsal::run);
            Faulty.raise(new Expectations(rehearsal, resource, run, answer)
                    .unmet(source.get("expect").orElseThrow()));
        }
    }

    /** A Hotplug with releases and no status would be a takeover, which is seldom what a case means. */
    private KubeObject settled(KubeObject resource) {
        return resource.kind().equals("Hotplug") && resource.object("status").isEmpty()
                ? resource.patched(Map.of(
                        "status",
                        Map.of(
                                "cluster",
                                kit.setting("drover.addons.cluster-name").orElse(""))))
                : resource;
    }

    private Optional<Exchange> deliver(Rehearsal rehearsal, Optional<Case.Request> asked) {
        Case.Message message = given.message();
        if (message != null) {
            if (rehearsal.camel().getRoute(message.route()) == null) {
                List<String> ids =
                        rehearsal.camel().getRoutes().stream().map(Route::getId).toList();
                throw new Faulty(placeOf("message")
                        .fault("There is no route %s. %s", message.route(), Spelling.hint(message.route(), ids)));
            }
            Exception failure = rehearsal
                    .send(message.route(), exchange -> fill(exchange, message.headers(), message.body()))
                    .getException();
            if (failure != null) {
                throw new Faulty(placeOf("message").fault("The message failed: %s", Problem.describe(failure)));
            }
        }
        return asked.map(request -> {
            String[] target = (request.path() + "?").split("\\?", -1);
            return rehearsal
                    .request(request.method(), target[0], exchange -> {
                        fill(exchange, request.headers(), request.body());
                        exchange.getMessage().setHeader(Exchange.HTTP_URI, target[0]);
                        exchange.getMessage().setHeader(Exchange.HTTP_QUERY, target[1]);
                    })
                    .orElseThrow(() -> new Faulty(
                            placeOf("request").fault("No route serves %s %s.", request.method(), target[0])));
        });
    }

    private static void fill(Exchange exchange, @Nullable Map<String, Object> headers, @Nullable Object body) {
        Json.object(headers).forEach(exchange.getMessage()::setHeader);
        exchange.getMessage().setBody(Case.text(body));
    }

    private List<KubeObject> objects(String field) {
        return source.get("observed").stream()
                .flatMap(observed -> observed.items(field).stream())
                .map(Manifests::of)
                .toList();
    }

    private List<KubeObject> crds() {
        return files.stream()
                .filter(file ->
                        file.role() == SourceFile.Role.OTHER && file.text().contains(ResourceType.CRDS.kind()))
                .flatMap(file -> Tree.parse(file).stream())
                .filter(document -> document.text("kind").equals(ResourceType.CRDS.kind()))
                .map(Manifests::of)
                .toList();
    }

    private Place placeOf(String field) {
        return source.get(field).orElse(source).place();
    }
}
