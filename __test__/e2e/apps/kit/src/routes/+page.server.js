export const load = () => ({ fruits: ['apple', 'pear & <plum>'] });
