package dev.drover.component.etcd;

import static java.util.stream.Collectors.joining;

import dev.drover.component.etcd.model.MemberAddress;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.connection.IpRange;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the Pods of one namespace that an endpoint names. It asks the API server instead of DNS, and returns the
 * addresses of the Pods instead of their Service, because an ExternalName or a hand-made EndpointSlice can lead from a
 * tenant's Service to anywhere.
 */
record NamespacePods(KubeCluster cluster, String namespace) {

    private static final ResourceType SERVICES = new ResourceType("", "v1", "services", "Service", true);
    private static final int MAX_PODS = 16;

    /**
     * Returns the addresses of the Pods behind an endpoint. The Optional is empty if the endpoint names neither a
     * Service of the namespace that has a selector, nor an etcd Pod of the namespace.
     */
    Optional<List<MemberAddress>> resolve(MemberAddress endpoint) {
        if (namespace.isEmpty()) {
            // A resource with no namespace has no Pods of its own, and listing without a namespace would return the
            // Pods of every tenant.
            return Optional.empty();
        }
        // Drop the brackets of an IPv6 address, and the final dot of a fully qualified name.
        String host = endpoint.host().toLowerCase(Locale.ROOT).replaceAll("^\\[|[].]$", "");
        Optional<IpRange> address = IpRange.parse(host);
        if (address.isPresent()) {
            return resolveIp(address.get(), endpoint);
        }
        // The form is [HOSTNAME.]SERVICE.NAMESPACE[.svc[.DOMAIN]]. The groups are the host name and the Service.
        Matcher name = Pattern.compile("(?:([-a-z0-9]+)\\.)??([-a-z0-9]+)\\.%s(?:\\.svc(?:\\..+)?)?"
                        .formatted(Pattern.quote(namespace)))
                .matcher(host);
        if (!name.matches()) {
            return Optional.empty();
        }
        String hostname = name.group(1);
        return cluster.api(SERVICES)
                .get(SERVICES.ref(namespace, name.group(2)))
                .filter(NamespacePods::hasSelector)
                .map(service -> addressesOf(
                        selectedPods(service)
                                .filter(pod -> hostname == null
                                        || pod.text("spec", "hostname").equals(hostname)),
                        endpoint,
                        pod -> targetPort(service, pod, endpoint.port())));
    }

    private Optional<List<MemberAddress>> resolveIp(IpRange address, MemberAddress endpoint) {
        Optional<KubeObject> service = cluster.api(SERVICES).list(namespace, /* labelSelector= */ "").stream()
                .filter(NamespacePods::hasSelector)
                .filter(candidate -> Json.array(candidate.at("spec", "clusterIPs")).stream()
                        .anyMatch(text -> IpRange.parse(String.valueOf(text)).equals(Optional.of(address))))
                .findFirst();
        if (service.isPresent()) {
            return Optional.of(addressesOf(
                    selectedPods(service.get()), endpoint, pod -> targetPort(service.get(), pod, endpoint.port())));
        }
        List<MemberAddress> pods = addressesOf(
                pods("app=etcd")
                        .filter(pod ->
                                IpRange.parse(pod.text("status", "podIP")).equals(Optional.of(address))),
                endpoint,
                pod -> Optional.of(endpoint.port()));
        return pods.isEmpty() ? Optional.empty() : Optional.of(pods);
    }

    private List<MemberAddress> addressesOf(
            Stream<KubeObject> pods, MemberAddress endpoint, Function<KubeObject, Optional<Integer>> port) {
        return pods.flatMap(pod -> port
                        .apply(pod)
                        .map(number -> new MemberAddress(
                                endpoint.name(),
                                endpoint.serverName(),
                                pod.text("status", "podIP"),
                                number,
                                endpoint.tls(),
                                endpoint.login(),
                                ResourceType.PODS.ref(namespace, pod.name())))
                        .stream())
                .limit(MAX_PODS)
                .toList();
    }

    private static boolean hasSelector(KubeObject service) {
        return !service.object("spec", "selector").isEmpty()
                && !service.text("spec", "type").equals("ExternalName");
    }

    private Stream<KubeObject> selectedPods(KubeObject service) {
        return pods(service.object("spec", "selector").entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(joining(",")));
    }

    /**
     * Lists the running Pods that match a selector. Pods in the host's network are left out, because they have the
     * node's address, at which the control plane's etcd may listen.
     */
    private Stream<KubeObject> pods(String selector) {
        return cluster.api(ResourceType.PODS).list(namespace, selector).stream()
                .filter(pod -> pod.text("status", "phase").equals("Running") && !pod.deleting())
                .filter(pod ->
                        !pod.text("status", "podIP").isEmpty() && !Boolean.TRUE.equals(pod.at("spec", "hostNetwork")));
    }

    /** Returns the Pod's port that a port of the Service leads to. A headless Service does not map ports. */
    private static Optional<Integer> targetPort(KubeObject service, KubeObject pod, int port) {
        if (service.text("spec", "clusterIP").equals("None")) {
            return Optional.of(port);
        }
        return items(service, "spec", "ports")
                .filter(entry -> entry.text("port").equals(Integer.toString(port)))
                .findFirst()
                .flatMap(entry -> entry.get("targetPort") instanceof String name
                        ? items(pod, "spec", "containers")
                                .flatMap(container -> items(container, "ports"))
                                .filter(named -> named.text("name").equals(name))
                                .map(named -> Integer.valueOf(named.text("containerPort")))
                                .findFirst()
                        : Optional.of(entry.get("targetPort") instanceof Integer number ? number : port));
    }

    private static Stream<KubeObject> items(KubeObject object, String... path) {
        return Json.array(object.at(path)).stream().map(item -> KubeObject.of(Json.object(item)));
    }
}
