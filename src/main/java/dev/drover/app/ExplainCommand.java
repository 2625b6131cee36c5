package dev.drover.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.reconcile.Explanation;
import dev.drover.status.ExplainFormatter;
import dev.drover.status.ExplainReply;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.LocalPortForward;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Implements {@code drover explain}, which asks a running operator for the recent reconciles of one resource. */
@Command(
        name = "explain",
        description =
                "Says what state a resource is in, why, which branch of which route has decided that, and what to do.")
final class ExplainCommand extends Subcommand {
    private static final String POD_SELECTOR = "app.kubernetes.io/name=drover";
    private static final int MANAGEMENT_PORT = 8081;
    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(15);

    @Parameters(paramLabel = "KIND/NAME", description = "The resource to explain, such as hotplug/common.")
    String resource = "";

    @Option(
            names = {"-n", "--namespace"},
            description = "The namespace of the resource. The default is the namespace of your kubeconfig's context, or"
                    + " the namespace default when --url is used.")
    Optional<String> namespace = Optional.empty();

    @Option(
            names = "--url",
            defaultValue = "${env:DROVER_URL}",
            description = "The URL of the management port of a Drover on this machine, such as http://localhost:8081."
                    + " The default is the environment variable DROVER_URL. Without either, the command asks"
                    + " Drover's Pods through a port-forward.")
    Optional<URI> url = Optional.empty();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json",
            description = "The output format. The default is text.")
    OutputFormat output = OutputFormat.TEXT;

    @Option(
            names = "--trace",
            description = "Also prints the last reconciles, with each state, branch, side effect and report.")
    boolean trace;

    @Mixin
    ClusterOptions clusterOptions = new ClusterOptions();

    @Override
    public Integer call() {
        if (!resource.matches("[^/]+/[^/]+") || !arguments.isEmpty()) {
            throw new DroverException("Name one resource as KIND/NAME, such as hotplug/common.");
        }
        ExplainReply reply =
                url.map(local -> ask(local, namespace.orElse("default"))).orElseGet(this::askPods);
        if (output == OutputFormat.JSON) {
            print(reply.toJson());
            return 0;
        }
        ExplainFormatter.answer(reply.explanation(), reply.diagnoses(), Instant.now())
                .forEach(this::print);
        if (trace) {
            ExplainFormatter.trace(reply.explanation()).forEach(this::print);
        }
        return 0;
    }

    /**
     * Asks every ready replica through a port-forward. Returns the answer of the replica that is most responsible for
     * the resource, in the order of {@link Explanation.Role}. Among equally responsible replicas, the one that
     * reconciled the resource last wins.
     */
    private ExplainReply askPods() {
        try (KubernetesClient client = clusterOptions.connect();
                KubeCluster cluster = new KubeCluster(client, /* namespaces= */ List.of())) {
            String resourceNamespace = namespace.orElse(requireNonNullElse(client.getNamespace(), "default"));
            List<ExplainReply> answers = new ArrayList<>();
            DroverException lastFailure = new DroverException(
                    "No running Pod has the label %s. For a Drover on this machine, give --url=http://localhost:%d."
                            .formatted(POD_SELECTOR, MANAGEMENT_PORT));
            for (KubeObject pod : cluster.api(ResourceType.PODS).list(clusterOptions.namespace(), POD_SELECTOR)) {
                if (!pod.condition("Ready").text("status").equals("True")) {
                    continue;
                }
                try (LocalPortForward forward = client.pods()
                        .inNamespace(pod.namespace())
                        .withName(pod.name())
                        .portForward(managementPort(pod), InetAddress.getLoopbackAddress(), 0)) {
                    answers.add(ask(URI.create("http://localhost:" + forward.getLocalPort()), resourceNamespace));
                } catch (IOException | DroverException e) {
                    lastFailure = new DroverException("%s: %s".formatted(pod, DroverException.describe(e)), e);
                }
            }
            if (answers.isEmpty()) {
                throw lastFailure;
            }
            return Collections.max(
                    answers,
                    Comparator.comparing(
                            ExplainReply::explanation,
                            Comparator.comparing(Explanation::role).reversed().thenComparing(Explanation::lastRunAt)));
        }
    }

    private ExplainReply ask(URI base, String resourceNamespace) {
        String[] parts = resource.split("/", 2);
        URI uri = base.resolve("/actuator/explain?kind=%s&namespace=%s&name=%s"
                .formatted(Stream.of(parts[0], resourceNamespace, parts[1])
                        .map(text -> URLEncoder.encode(text, UTF_8))
                        .toArray()));
        try {
            HttpResponse<byte[]> reply = HttpClient.newHttpClient()
                    .send(
                            HttpRequest.newBuilder(uri)
                                    .version(HttpClient.Version.HTTP_1_1)
                                    .timeout(REQUEST_TIMEOUT)
                                    .build(),
                            HttpResponse.BodyHandlers.ofByteArray());
            if (reply.statusCode() != 200) {
                // Only a 404 from Drover has a JSON body with a message.
                String errorMessage = KubeObject.of(
                                Json.object(reply.statusCode() == 404 ? Json.parse(reply.body(), Object.class) : null))
                        .text("message");
                throw new DroverException(
                        errorMessage.isEmpty()
                                ? "%s answers %d. Is it Drover's management port?".formatted(base, reply.statusCode())
                                : errorMessage);
            }
            return ExplainReply.parse(reply.body());
        } catch (IOException e) {
            throw new DroverException(
                    "Drover does not answer at %s (%s). To reach a Pod, you need the permission to create pods/portforward."
                            .formatted(base, DroverException.describe(e)),
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DroverException("The command was interrupted.", e);
        }
    }

    private static int managementPort(KubeObject pod) {
        return Json.array(pod.at("spec", "containers")).stream()
                .flatMap(container -> Json.array(Json.object(container).get("ports")).stream())
                .map(port -> KubeObject.of(Json.object(port)))
                .filter(port -> port.text("name").equals("management"))
                .map(port -> Integer.parseInt(port.text("containerPort")))
                .findFirst()
                .orElse(MANAGEMENT_PORT);
    }
}
