/** What all views of an analysis have in common. */
@NonNullByDefault
package org.commglyph.ui.view;

import org.eclipse.jdt.annotation.NonNullByDefault;
