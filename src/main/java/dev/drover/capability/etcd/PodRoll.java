package dev.drover.capability.etcd;

import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the members whose Pods do not have the settings that the spec asks for. Such a Pod is called stale, and a roll
 * replaces the stale Pods one at a time.
 *
 * <p>Each Pod has a digest of its settings. The digest covers the spec and not the templates, so that neither an
 * upgrade of Drover nor an edit of a template restarts a member.
 */
record PodRoll(EtcdSpec spec, EtcdManifests manifests, MemberSet memberSet) {

    /** This patch makes a Pod stale, because no digest has this value. */
    private static final Map<String, Object> STALE =
            Map.of("metadata", Map.of("annotations", Map.of(MemberPod.SETTINGS_ANNOTATION, "outdated-probes")));

    /** Returns the stored record, with the settings of an inherited cluster, and without a restart that is over. */
    MaintenanceRecord updatedRecord() {
        MaintenanceRecord record = memberSet.memory().maintenanceRecord();
        if (record.inherited() == null && !spec.defaults().maintained()) {
            record = record.withInherited(new MaintenanceRecord.InheritedSpec(
                    manifests.podSettingsDigest(), DatabaseSettings.requestedBytes(spec.claimSpec())));
        }
        return memberSet
                        .first(member -> restarting(member) && (!member.healthy() || stale(member)))
                        .isPresent()
                ? record
                : record.withRestarting("");
    }

    boolean stale(MemberStatus member) {
        return member.pod()
                .filter(MemberPod::live)
                .flatMap(this::settingsOf)
                .filter(digest ->
                        !digest.equals(Digest.of(manifests.podSettingsDigest(), manifests.databaseSettings(member))))
                .isPresent();
    }

    /** Returns whether the roll has come to this member, and the member has not been healthy in a new Pod since. */
    boolean restarting(MemberStatus member) {
        return memberSet.memory().maintenanceRecord().restarting().equals(member.name());
    }

    /**
     * Returns whether the member is down in a stale Pod, and can start again in a new one. Deleting that Pod needs no
     * quorum, and is how a corrected spec reaches a member that an earlier edit has kept from starting.
     */
    boolean downInStalePod(MemberStatus member) {
        return stale(member)
                && member.answer().isEmpty()
                && !member.podReady()
                && (!member.stored().started() || (restarting(member) && member.hasVolume()));
    }

    /**
     * Returns the patch that changes a Pod's version. A Pod's probes cannot be changed, so the patch also makes the Pod
     * stale if the new version needs other probes.
     */
    Map<String, Object> upgradePatch(MemberPod pod, boolean restartCertain) {
        KubeObject patch = KubeObject.of(pod.upgradePatch(spec.version(), spec.image(spec.version()), restartCertain));
        return pod.hasProbe(spec.probesOverHttp(spec.version()) ? "exec" : "httpGet") ? patch.patched(STALE) : patch;
    }

    /** Returns the digest on a Pod. A Pod with none has the inherited settings, and none for its database. */
    private Optional<String> settingsOf(MemberPod pod) {
        String digest = pod.object().annotation(MemberPod.SETTINGS_ANNOTATION);
        return digest.isEmpty()
                ? Optional.ofNullable(memberSet.memory().maintenanceRecord().inherited())
                        .map(inherited -> Digest.of(inherited.podSettings(), Map.of()))
                : Optional.of(digest);
    }
}
