package dev.drover.capability.etcd;

import dev.drover.component.etcd.model.EtcdLogin;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** This record identifies a Secret that a spec names in its own namespace, with the keys that the Secret must have. */
record NamedSecret(ObjectRef ref, List<String> keys) {

    static NamedSecret of(KubeObject resource, String name, List<String> keys) {
        return new NamedSecret(new ObjectRef("secrets", resource.namespace(), name), keys);
    }

    /** Returns the Secret of {@code spec.authSecret}, which an EtcdCluster and an EtcdBackup can have. */
    static Optional<NamedSecret> login(KubeObject resource) {
        String name = resource.text("spec", "authSecret");
        return name.isEmpty() ? Optional.empty() : Optional.of(of(resource, name, EtcdLogin.KEYS));
    }

    /**
     * Returns references to the Secrets whose names are valid, since only those can be requested from the API server.
     */
    static List<ObjectRef> refs(Stream<NamedSecret> secrets) {
        return secrets.map(NamedSecret::ref)
                .filter(ref -> ObjectNames.isSubdomain(ref.name()))
                .toList();
    }

    /** Returns why the Secret cannot be used, or empty if it can. */
    Optional<String> validationError(FoundObjects found) {
        Optional<KubeObject> secret = found.get(ref);
        return secret.isEmpty()
                ? Optional.of("the Secret \"%s\" does not exist".formatted(ref.name()))
                : keys.stream()
                        .filter(key -> secret.get().text("data", key).isEmpty())
                        .findFirst()
                        .map(key -> "the Secret \"%s\" has no key %s".formatted(ref.name(), key));
    }

    Optional<KubeObject> usable(FoundObjects found) {
        return found.get(ref).filter(secret -> validationError(found).isEmpty());
    }
}
