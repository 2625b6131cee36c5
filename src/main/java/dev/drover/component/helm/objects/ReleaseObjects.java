package dev.drover.component.helm.objects;

import dev.drover.component.helm.model.HelmMetadata;
import dev.drover.component.helm.model.ManifestObject;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.kube.client.ApiDiscovery;
import dev.drover.component.kube.client.FieldManagerApi;
import dev.drover.component.kube.client.HttpApiServer;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * This record gives access to the objects and the Secrets of one release.
 *
 * @param server the API server, as the account that Helm runs as sees it
 */
public record ReleaseObjects(HttpApiServer server, ReleaseId release) {
    private static final Pattern API_VERSION = Pattern.compile("([a-z0-9][-.a-z0-9]*/)?v\\w+");

    /** Manifests are unpacked one at a time, because a large one briefly needs several times its size in memory. */
    private static final Object UNPACKING = new Object();

    /** This record holds an object of a manifest together with its place in the cluster. */
    record Placed(ManifestObject manifest, ResourceType type, ObjectRef ref) {
        /** Returns the object's kind, namespace and name, as messages give them. */
        String name() {
            return type.kind() + " " + ref.key();
        }
    }

    /** Returns the Secret of one revision. */
    public Optional<KubeObject> secret(int revision) {
        return server.api(ResourceType.SECRETS).get(ReleaseSecret.ref(release, revision));
    }

    /** Returns the Secret of the latest revision, unless the release was uninstalled. */
    public Optional<KubeObject> currentSecret() {
        return server
                .api(ResourceType.SECRETS)
                .list(release.namespace(), ReleaseSecret.selector(Set.of(release)) + ",status!=superseded")
                .stream()
                .max(Comparator.comparing(secret ->
                        ReleaseSecret.header(secret).map(Revision::number).orElse(0)))
                .filter(secret -> Revision.Status.of(secret.label("status")) != Revision.Status.UNINSTALLED);
    }

    public ReleaseHistory history() {
        return ReleaseHistory.of(
                server.api(ResourceType.SECRETS).list(release.namespace(), ReleaseSecret.selector(Set.of(release))));
    }

    public static List<ManifestObject> manifestIn(KubeObject secret) {
        synchronized (UNPACKING) {
            return ReleaseSecret.objects(secret);
        }
    }

    /** Finds where an object belongs. The result is empty if the cluster does not serve the object's kind. */
    Optional<Placed> place(ManifestObject object) {
        KubeObject header = object.header();
        if (!API_VERSION.matcher(header.apiVersion()).matches()) {
            return Optional.empty();
        }
        try {
            ResourceType type = server.types().byKind(header.apiVersion(), header.kind());
            String namespace = header.namespace().isEmpty() ? release.namespace() : header.namespace();
            return Optional.of(new Placed(object, type, type.ref(namespace, header.name())));
        } catch (ApiDiscovery.UnknownType e) {
            return Optional.empty();
        }
    }

    /** Returns the object in the cluster, with its managed fields. */
    Optional<KubeObject> live(Placed object) {
        return asHelm().get(object.type(), object.ref());
    }

    /** Returns the object as Helm sends it, except that a Secret has all its keys in {@code data}. */
    KubeObject desired(Placed object, Optional<KubeObject> live) {
        KubeObject sent = HelmMetadata.addTo(
                live.map(object.manifest()::contentBeside).orElseGet(object.manifest()::content),
                object.ref().namespace(),
                release);
        return sent.withStringDataEncoded();
    }

    /** Writes in Helm's name, so that Helm can later remove a field that its chart no longer sets. */
    FieldManagerApi asHelm() {
        return new FieldManagerApi(server, HelmMetadata.FIELD_MANAGER);
    }

    /** Describes a failed request. The usual advice is left out, since it is about Drover's own account. */
    public static String describe(DroverException failure) {
        return failure instanceof KubeApiException refused
                ? refused.messageWithoutAdvice()
                : DroverException.describe(failure);
    }
}
