export const basket = $state([]);
