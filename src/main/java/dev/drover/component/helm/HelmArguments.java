package dev.drover.component.helm;

import static java.util.stream.Collectors.joining;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseAccess;
import dev.drover.component.helm.model.Revision;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds the flags of each Helm operation. {@link ChartWorkspace} adds what concerns the chart and the values.
 *
 * @param serverSide whether the Helm program can apply server-side, as Helm 4 can
 * @param history how many revisions of a release Helm keeps
 */
record HelmArguments(boolean serverSide, int history, AcceptedReleaseRequest accepted) {

    List<String> install() {
        List<String> flags = installOrUpgrade(HelmVerb.INSTALL, serverSide);
        if (accepted.status().latest().isPresent()) {
            // The release has failed to install, or was uninstalled with its history kept. Helm reuses the name only
            // with this flag, and takes over the objects that the failed install has created.
            flags.add("--replace");
        }
        return flags;
    }

    List<String> upgrade() {
        List<String> flags = installOrUpgrade(HelmVerb.UPGRADE, appliesServerSide());
        // Without --reset-values, an upgrade with empty values would reuse the values of the previous revision.
        flags.addAll(List.of("--reset-values", "--history-max=" + history));
        return flags;
    }

    HelmCommand rollback(Revision target) {
        List<String> flags = common(HelmVerb.ROLLBACK);
        if (appliesServerSide()) {
            flags.addAll(List.of("--server-side=true", "--force-conflicts"));
        }
        flags.add("--history-max=" + history);
        return onRelease(flags, Integer.toString(target.number()));
    }

    /** Helm says why it could not delete an object only under {@code --debug}, which prints no values here. */
    HelmCommand uninstall() {
        List<String> flags = common(HelmVerb.UNINSTALL);
        flags.add("--debug");
        return onRelease(flags);
    }

    HelmCommand test() {
        return onRelease(common(HelmVerb.TEST));
    }

    static List<String> actingAs(ReleaseAccess access) {
        return access.tenant() ? List.of("--kube-as-user=" + access.user()) : List.of();
    }

    /**
     * Whether to apply server-side. A release keeps the apply method that it was installed with. If an operator that
     * Drover replaces installed the release client-side, the fields of its objects belong to that operator's field
     * manager. A server-side apply removes only Helm's own fields, so it would leave behind the fields that the chart
     * no longer sets.
     */
    private boolean appliesServerSide() {
        return serverSide
                && accepted.status().latest().filter(Revision::serverSide).isPresent();
    }

    private List<String> installOrUpgrade(HelmVerb verb, boolean applyServerSide) {
        List<String> flags = common(verb);
        // Drover has applied the CRDs. Helm 4 would overwrite any existing CRD with the chart's, whoever owns it.
        flags.add("--skip-crds");
        flags.add("--labels="
                + accepted.labels(accepted.status().nextNumber()).entrySet().stream()
                        .map(label -> label.getKey() + "=" + label.getValue())
                        .sorted()
                        .collect(joining(",")));
        if (applyServerSide) {
            // The server validates what it applies, so fetching its schemas to do the same here is wasted time.
            flags.addAll(List.of("--server-side=true", "--force-conflicts", "--disable-openapi-validation"));
        }
        return flags;
    }

    private List<String> common(HelmVerb verb) {
        List<String> flags = new ArrayList<>(
                List.of(verb.command(), "--timeout=" + accepted.timeout().toSeconds() + "s"));
        flags.addAll(actingAs(accepted.access()));
        if (accepted.request().waitReady() && verb != HelmVerb.TEST) {
            flags.addAll(verb == HelmVerb.UNINSTALL ? List.of("--wait") : List.of("--wait", "--wait-for-jobs"));
        }
        flags.addAll(accepted.policy().flagsFor(verb));
        return flags;
    }

    private HelmCommand onRelease(List<String> flags, String... furtherOperands) {
        flags.addAll(List.of(
                "--namespace=" + accepted.release().namespace(),
                "--",
                accepted.release().name()));
        flags.addAll(List.of(furtherOperands));
        return HelmCommand.of(flags);
    }
}
