package dev.drover.component.model.dependency;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.PlainData;
import dev.drover.component.model.object.KubeObject;
import java.util.List;

/** This record tells how one group of a resource's children compares with the desired children, for {@code kube:observe-children}. */
public record ChildGroup(
        @DataField("The children's value at the path in the option groupBy.")
        String name,

        @DataField("The state that kube:apply-children would give for this group alone.")
        ChildrenStatus.State state,

        @DataField("Names the children that cause the state.")
        String detail,

        @DataField("The desired children of the group.") List<KubeObject> objects,

        @DataField("Whether the resource has any child in the group.")
        boolean exists,

        @DataField("Whether a desired child does not exist.")
        boolean missing,

        @DataField("Whether a child was last applied with other content. Its metadata does not count.")
        boolean changed,

        @DataField("The children that are no longer desired, and are not being deleted yet.")
        List<String> unwanted,

        @DataField("Whether those children may be deleted now, because the desired children are Ready.")
        boolean prunable,

        @DataField("Whether kube:apply-children would write anything, if only to undo an edit or to change a label.")
        boolean needsWrite)
        implements PlainData {

    /** Returns a group that has no children and is to have none. */
    public static ChildGroup empty(String name) {
        return new ChildGroup(
                name,
                ChildrenStatus.State.Ready,
                /* detail= */ "",
                List.of(),
                /* exists= */ false,
                /* missing= */ false,
                /* changed= */ false,
                List.of(),
                /* prunable= */ false,
                /* needsWrite= */ false);
    }

    /** Returns whether the group has not been given its desired children yet, or still has others. */
    public boolean differs() {
        return missing || changed || !unwanted.isEmpty();
    }
}
