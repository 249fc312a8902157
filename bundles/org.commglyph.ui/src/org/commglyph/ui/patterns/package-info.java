/** The Patterns view. */
@NonNullByDefault
package org.commglyph.ui.patterns;

import org.eclipse.jdt.annotation.NonNullByDefault;
