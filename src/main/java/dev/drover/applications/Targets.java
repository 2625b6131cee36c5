package dev.drover.applications;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.Dependencies;
import dev.drover.component.model.Digest;
import dev.drover.component.model.Found;
import dev.drover.component.model.Intent;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.Kubeconfig;
import dev.drover.component.model.Marks;
import dev.drover.component.model.Names;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.model.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bean {@code targets}: where an SDSCluster's kubeconfig comes from. It is never that of Drover's own cluster. */
public final class Targets {
    private static final String KEY = "kubeconfig";
    private static final String CLUSTER_API_KEY = "value";
    private static final int HASH = 8;

    private final Duration patience;

    /** A teardown holds up a terminating namespace for so long. */
    public Targets(Duration patience) {
        this.patience = patience;
    }

    /** The Secrets that may have the kubeconfig, and Drover's copy of it. */
    public List<ObjectRef> references(@Nullable KubeObject cluster) {
        return cluster == null
                ? List.of()
                : Stream.concat(sources(cluster).stream(), Stream.of(secret(cluster, copyName(cluster))))
                        .toList();
    }

    /** The KubernetesCluster whose kubeconfig it may use has to outlast it. */
    public List<String> dependencies(KubeObject cluster) {
        Matcher secret = Pattern.compile(Pattern.quote(cluster.namespace()) + "-(.+)-kubeconfig")
                .matcher(named(cluster));
        Optional<String> source = named(cluster).isEmpty()
                ? Optional.of(cluster.name())
                : Optional.of(secret).filter(Matcher::matches).map(name -> name.group(1));
        return source.map(name -> "kubernetesclusters.ecs.yun.com/" + name).stream()
                .toList();
    }

    /**
     * The target of a resource.
     *
     * @param cluster its SDSCluster, or the resource itself
     * @param namespace given only for a resource that is being deleted
     */
    public Target resolve(
            KubeObject resource,
            @Nullable KubeObject cluster,
            Found found,
            @Nullable KubeObject namespace,
            Instant now) {
        Instant giveUpAt = Optional.ofNullable(namespace)
                .flatMap(KubeObject::deletedAt)
                .map(since -> since.plus(patience))
                .orElse(null);
        if (giveUpAt != null && !now.isBefore(giveUpAt)) {
            return new Target(
                    Target.State.Abandoned,
                    "its namespace has been terminating for " + patience.toSeconds() + " s",
                    null,
                    null);
        }
        if (cluster == null) {
            // An SDSCluster waits for what depends on it, unless it was told to retain.
            return new Target(
                    resource.deleting() ? Target.State.Abandoned : Target.State.Waiting,
                    "its SDSCluster does not exist",
                    null,
                    giveUpAt);
        }
        if (resource.deleting()
                && cluster.annotation(Intent.DELETION_POLICY).strip().equalsIgnoreCase("retain")
                && !Dependencies.ready(cluster)) {
            return new Target(
                    Target.State.Abandoned,
                    "its SDSCluster is not Ready, and has the deletion policy retain",
                    null,
                    null);
        }
        Optional<KubeObject> secret =
                source(cluster, found).or(() -> copy(cluster, found).filter(unused -> resource.deleting()));
        String text = secret.map(present -> text(cluster, present)).orElse("");
        if (text.isBlank()) {
            String names = secret.map(KubeObject::name)
                    .orElse(sources(cluster).stream().map(ObjectRef::name).collect(joining(" or ")));
            return new Target(
                    Target.State.Waiting,
                    "waiting for a kubeconfig in the Secret " + Sds.either(names, named(cluster)),
                    null,
                    giveUpAt);
        }
        try {
            Kubeconfig kubeconfig = Kubeconfig.parse(text);
            kubeconfig.objection().ifPresent(objection -> {
                throw new Problem(objection);
            });
            return new Target(Target.State.Found, "", kubeconfig, giveUpAt);
        } catch (Problem e) {
            return new Target(
                    Target.State.Invalid,
                    "the kubeconfig in the Secret %s %s"
                            .formatted(secret.orElseThrow().name(), e.getMessage()),
                    null,
                    giveUpAt);
        }
    }

    public String copyName(KubeObject cluster) {
        return Names.fit(cluster.name(), "-kubeconfig-" + Digest.brief(HASH, cluster.uid()), Names.MAX_SUBDOMAIN);
    }

    /**
     * The patch for Drover's copy of the kubeconfig. A user's Secret is often deleted along with the resources, whose
     * teardown still needs it. That of a KubernetesCluster outlasts them by itself.
     */
    public Map<String, Object> copyPatch(KubeObject cluster, Found found) {
        return KubeObject.of(source(cluster, found)
                .filter(secret -> secret.label(Marks.OWNER).isEmpty())
                .map(secret -> Marks.secretPatch(cluster, Map.of(KEY, text(cluster, secret))))
                .orElse(Map.of()));
    }

    public List<KubeObject> belongings(KubeObject cluster, Found found) {
        return copy(cluster, found).stream().toList();
    }

    private Optional<KubeObject> copy(KubeObject cluster, Found found) {
        return found.get(secret(cluster, copyName(cluster))).filter(secret -> Marks.madeFor(cluster, secret));
    }

    private static Optional<KubeObject> source(KubeObject cluster, Found found) {
        return sources(cluster).stream().flatMap(ref -> found.get(ref).stream()).findFirst();
    }

    private static List<ObjectRef> sources(KubeObject cluster) {
        Stream<String> names = named(cluster).isEmpty()
                ? Stream.of(Names.kubeconfigOf(cluster.namespace(), cluster.name()), cluster.name() + "-kubeconfig")
                : Stream.of(named(cluster));
        return names.filter(Names::isSubdomain)
                .map(name -> secret(cluster, name))
                .toList();
    }

    private static String text(KubeObject cluster, KubeObject secret) {
        String key = cluster.text("spec", "kubeconfigSecretRef", "key");
        return key.isEmpty() || Marks.madeFor(cluster, secret)
                ? Sds.either(secret.secretText(KEY), secret.secretText(CLUSTER_API_KEY))
                : secret.secretText(key);
    }

    private static String named(KubeObject cluster) {
        return cluster.text("spec", "kubeconfigSecretRef", "name");
    }

    private static ObjectRef secret(KubeObject cluster, String name) {
        return new ObjectRef("secrets", cluster.namespace(), name);
    }
}
