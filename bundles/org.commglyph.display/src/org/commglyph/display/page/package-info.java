/** HTML pages that need nothing else. */
@NonNullByDefault
package org.commglyph.display.page;

import org.eclipse.jdt.annotation.NonNullByDefault;
