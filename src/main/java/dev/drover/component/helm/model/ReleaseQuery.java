package dev.drover.component.helm.model;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.object.KubeObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** This record is the input of {@code helm:status}. */
public record ReleaseQuery(
        @DataField("The release's name. The default is the resource's name.")
        String name,

        @DataField("The release's namespace. The default is the resource's namespace.")
        String namespace,

        @DataField("The ServiceAccount to act as, in the release's namespace. The default is Drover's own account.")
        String serviceAccount,

        @DataField("A chart whose name and version to look up as well.") @Nullable
        ChartSource chart,

        @DataField("The other releases that the resource reads. Releases in one namespace share a watch.")
        List<ReleaseId> related,

        @DataField("Whether to return the revisions of the related releases if this release does not exist.")
        boolean withRelatedRevisions) {

    public ReleaseId releaseOf(KubeObject resource) {
        return ReleaseId.of(namespace, name, resource);
    }

    /** Returns the release together with the user as whom Drover handles it. */
    public ReleaseAccess accessOf(KubeObject resource) {
        return ReleaseAccess.of(releaseOf(resource), serviceAccount);
    }
}
