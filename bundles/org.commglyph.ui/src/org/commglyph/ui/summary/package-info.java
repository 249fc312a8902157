/** The Summary view. */
@NonNullByDefault
package org.commglyph.ui.summary;

import org.eclipse.jdt.annotation.NonNullByDefault;
