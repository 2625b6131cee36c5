package dev.drover.routing.plan;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.routing.dryrun.ScriptedAnswers;
import dev.drover.routing.live.RouteSecrets;

/**
 * Gives a plan the real values of <code>{{secret:NAME/KEY}}</code>, which its reads need in order to authenticate. The
 * Secrets are read with the user's own permissions.
 */
final class ClusterSecrets implements ScriptedAnswers {
    private final RouteSecrets secrets;

    ClusterSecrets(KubeCluster cluster, String namespace) {
        this.secrets = new RouteSecrets(cluster, namespace);
    }

    /** A route can be planned before its Secret exists. A read that needs the value then fails. */
    @Override
    public String secret(String reference) {
        try {
            return secrets.read(reference);
        } catch (DroverException missing) {
            return ScriptedAnswers.super.secret(reference);
        }
    }

    @Override
    public SecretRedactor redactor() {
        return secrets.redactor();
    }
}
