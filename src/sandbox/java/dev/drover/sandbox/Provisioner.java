package dev.drover.sandbox;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Plays the part of a cluster's Job where no Pod runs: it reads what the Job was given, and sends its callback. */
public record Provisioner(Map<String, String> environment) {

    /** The variables that the Job's container would get, those from Secrets included. */
    public static Provisioner of(KubeObject job, Function<String, KubeObject> secrets) {
        KubeObject container = KubeObject.of(Json.object(
                Json.array(job.at("spec", "template", "spec", "containers")).get(0)));
        Map<String, String> environment = new TreeMap<>();
        for (Object entry : Json.array(container.get("env"))) {
            KubeObject variable = KubeObject.of(Json.object(entry));
            KubeObject reference = KubeObject.of(variable.object("valueFrom", "secretKeyRef"));
            environment.put(
                    variable.text("name"),
                    reference.isEmpty()
                            ? variable.text("value")
                            : secrets.apply(reference.text("name")).secretText(reference.text("key")));
        }
        return new Provisioner(environment);
    }

    public String variable(String name) {
        return requireNonNull(environment.get(name), name);
    }

    public HttpResponse<String> succeed(String kubeconfig) {
        return send(Json.text(Map.of("success", true, "kubeconfig", kubeconfig)));
    }

    public HttpResponse<String> send(String body) {
        return Loopback.send("POST", variable("CALLBACK_URL"), variable("CALLBACK_TOKEN"), body);
    }
}
