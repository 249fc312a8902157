/** The dialogs of the Communication view. */
@NonNullByDefault
package org.commglyph.ui.dialogs;

import org.eclipse.jdt.annotation.NonNullByDefault;
